//! The ids by which the parts of a resolved spec refer to each other, and the four levels.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    #[default]
    Constant,
    State,
    Action,
    Temporal,
}

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub u32);

        impl $id {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    VarId;
    ConstId;
    DefId;
    /// A parameter or a bound name. Each has exactly one binder in the whole spec.
    LocalId;
    ExprId;
    /// A string or a record field. Ids are ordered as [`crate::Spec::strings`] is.
    StrId;
}
