MODULE redisraft

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next

INIT Init

INIT Init

NEXT Next
