//! Why a file does not fit its format. serde_yaml tells that only in a programmer's words, so the same types are
//! read from the outline, with an error that keeps the cause and the place.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, IntoDeserializer, Visitor};
use std::fmt;

use super::outline::{Form, Node, malformed};
use crate::problem::{Code, Problem, Span, wording};

#[derive(Debug)]
pub(crate) struct Complaint {
    message: String,
    /// With none, the line shows what may help.
    help: Option<String>,

    span: Option<Span>,
}

impl Complaint {
    fn new(message: String, help: impl Into<Option<String>>) -> Self {
        Self { message, help: help.into(), span: None }
    }

    fn within(self, node: &Node) -> Self {
        Self { span: self.span.or_else(|| Some(node.span.clone())), ..self }
    }

    pub fn problem(self, file: &Node) -> Problem {
        let span = self.span.as_ref().unwrap_or(&file.span);
        self.help.map_or_else(
            || malformed(span, &self.message),
            |help| Problem::new(Code::BadRuling, &self.message, help).at(span),
        )
    }
}

impl fmt::Display for Complaint {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Complaint {}

impl de::Error for Complaint {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string(), None)
    }

    fn invalid_type(found: de::Unexpected, expected: &dyn de::Expected) -> Self {
        match found {
            de::Unexpected::Unit => {
                Self::new("nothing follows this key".to_owned(), "write `[]` if you mean none".to_owned())
            }
            _ => Self::custom(format_args!("invalid type: {found}, expected {expected}")),
        }
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        Self::unknown_field(found, known)
    }

    fn unknown_field(found: &str, known: &'static [&'static str]) -> Self {
        Self::new(
            format!("`{found}` has no meaning here"),
            wording::suggest_or_list(found, known.iter().copied()),
        )
    }

    fn missing_field(key: &'static str) -> Self {
        Self::new(format!("this has no `{key}`"), format!("add a line `{key}: …`, indented like the others"))
    }
}

impl IntoDeserializer<'_, Complaint> for &Node {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl Node {
    fn is_null(&self) -> bool {
        matches!(&self.form, Form::Plain(text) if ["", "~", "null"].contains(&&**text))
    }
}

impl<'de> de::Deserializer<'de> for &Node {
    type Error = Complaint;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Complaint> {
        let value = match &self.form {
            _ if self.is_null() => visitor.visit_unit(),
            Form::Plain(text) if text.parse::<u64>().is_ok() => {
                visitor.visit_u64(text.parse().unwrap_or_default())
            }
            Form::Plain(text) | Form::Quoted(text) => visitor.visit_str(text),
            Form::List(items) => visitor.visit_seq(SeqDeserializer::new(items.iter())),
            Form::Mapping(nodes) => {
                visitor.visit_map(MapDeserializer::new(nodes.chunks(2).map(|it| (&it[0], &it[1]))))
            }
        };
        value.map_err(|complaint: Complaint| complaint.within(self))
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Complaint> {
        let Some(text) = self.text() else { return self.deserialize_any(visitor) };
        visitor.visit_str(text).map_err(|complaint: Complaint| complaint.within(self))
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Complaint> {
        self.deserialize_string(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Complaint> {
        if self.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Complaint> {
        let word = self.text().unwrap_or_default().into_deserializer();
        visitor.visit_enum(word).map_err(|complaint: Complaint| complaint.within(self))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Complaint> {
        if self.is_null() {
            visitor.visit_seq(SeqDeserializer::new(self.children().iter()))
        } else {
            self.deserialize_any(visitor)
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Complaint> {
        let empty = Node { span: self.span.clone(), form: Form::Mapping([].into()) };
        if self.is_null() { &empty } else { self }.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct tuple
        tuple_struct map ignored_any
    }
}
