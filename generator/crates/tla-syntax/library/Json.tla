---- MODULE Json ----
\* Lets a spec that mentions JSON be read. No file is read or written, so each
\* operator is an unbounded CHOOSE, which has no value.
ToJson(value) == CHOOSE text : text = value
ToJsonArray(value) == CHOOSE text : text = value
ToJsonObject(value) == CHOOSE text : text = value
ToJsonArrayString(value, keys) == CHOOSE text : text = <<value, keys>>
ToJsonObjectString(value, keys) == CHOOSE text : text = <<value, keys>>
ToJsonString(value, keys) == CHOOSE text : text = <<value, keys>>
JsonSerialize(file, value) == CHOOSE done : TRUE
JsonDeserialize(file) == CHOOSE value : TRUE
ndJsonSerialize(file, value) == CHOOSE done : TRUE
ndJsonDeserialize(file) == CHOOSE value : TRUE
====
