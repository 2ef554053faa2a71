//! A button, and the fields that it asks for.

use serde_json::Value;

/// With `fields` or a `warning` it opens a panel first, and is not shown in lists.
pub struct Offer {
    pub label: &'static str,
    pub operation: &'static str,
    /// The states that it is offered in. Empty means all.
    pub when: &'static [&'static str],
    /// What else must be true of the resource, with its annotations.
    pub only_if: fn(&Value) -> bool,
    /// A JSON object.
    pub fixed_arguments: &'static str,
    /// The argument that takes the resource's id, if the operation's path has none.
    pub id_as: Option<&'static str>,
    /// A field of the resource that is an argument too.
    pub carries: Option<&'static str>,
    pub fields: &'static [Field],
    pub warning: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub label: &'static str,
    /// Its argument, with dots between the levels.
    pub name: &'static str,
    pub input: Input,
    pub is_required: bool,
    /// What it shows while it is blank.
    pub hint: Option<&'static str>,
}

/// Whether a candidate can be chosen in a form about this resource.
pub type Fits = fn(candidate: &Value, resource: &Value) -> bool;

#[derive(Clone, Copy)]
pub enum Input {
    /// With its default.
    Text(&'static str),
    /// In the resource's currency or else in dollars, and sent in minor units.
    Money,
    Date,
    /// Words with commas between, sent as an array.
    List,
    Lines,
    /// Values, each with its words.
    OneOf(&'static [(&'static str, &'static str)]),
    /// ACH return codes to choose from.
    ReturnCode(&'static [&'static str]),
    /// A box, which starts ticked unless an edit's resource says otherwise.
    Tick,
    /// A resource of the collection that has this slug, and what to say if none fits.
    IdOf(&'static str, Fits, &'static str),
}

pub const fn offer(label: &'static str, operation: &'static str) -> Offer {
    Offer {
        label,
        operation,
        when: &[],
        only_if: |_| true,
        fixed_arguments: "{}",
        id_as: None,
        carries: None,
        fields: &[],
        warning: None,
    }
}

impl Offer {
    pub const fn when(self, when: &'static [&'static str]) -> Self {
        Self { when, ..self }
    }

    pub const fn only_if(self, only_if: fn(&Value) -> bool) -> Self {
        Self { only_if, ..self }
    }

    pub const fn with(self, fixed_arguments: &'static str) -> Self {
        Self {
            fixed_arguments,
            ..self
        }
    }

    pub const fn id_as(self, argument: &'static str) -> Self {
        Self {
            id_as: Some(argument),
            ..self
        }
    }

    pub const fn carrying(self, field: &'static str) -> Self {
        Self {
            carries: Some(field),
            ..self
        }
    }

    pub const fn asking(self, fields: &'static [Field]) -> Self {
        Self { fields, ..self }
    }

    pub const fn warning(self, warning: &'static str) -> Self {
        Self {
            warning: Some(warning),
            ..self
        }
    }

    pub fn is_one_click(&self) -> bool {
        self.fields.is_empty() && self.warning.is_none()
    }

    /// Its fields start with the resource's values, and a blank one clears its value.
    pub fn is_edit(&self) -> bool {
        self.label == "Edit"
    }
}

pub const fn field(label: &'static str, name: &'static str, input: Input) -> Field {
    Field {
        label,
        name,
        input,
        is_required: false,
        hint: None,
    }
}

pub const fn text(label: &'static str, name: &'static str) -> Field {
    field(label, name, Input::Text(""))
}

impl Field {
    pub const fn required(self) -> Self {
        Self {
            is_required: true,
            ..self
        }
    }

    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub const fn hint(self, hint: &'static str) -> Self {
        Self {
            hint: Some(hint),
            ..self
        }
    }
}

pub const NAME: Field = text("Name", "name");
pub const EMAIL: Field = text("Email", "email");
pub const AMOUNT: Field = field("Amount", "amount", Input::Money).required();
