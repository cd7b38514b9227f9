//! Splits text into tokens, always taking the longest that fits.
//! It never fails: what TLA+ does not allow becomes an `Invalid` token.

use crate::token::{
    Flaw, Kind, LONGEST_SYMBOL, MODULE_END, MODULE_START, SEPARATOR, Token, fixed_token,
};
use crate::{FileId, Span};

const TAB_WIDTH: u32 = 8;

/// The tokens from the offset `from` on, comments included.
pub(crate) fn tokens(file: FileId, text: &str, from: usize) -> impl Iterator<Item = Token> {
    let mut offset = from;
    let mut column = advance(1, &text[..from]);
    std::iter::from_fn(move || {
        let start = offset + run(&text[offset..], |byte| b" \t\r\n".contains(&byte));
        let (kind, length) = scan(&text[start..])?;
        let token_column = advance(column, &text[offset..start]);
        offset = start + length;
        column = advance(token_column, &text[start..offset]);
        Some(Token {
            kind,
            span: Span::new(file, start, offset),
            column: token_column,
        })
    })
}

/// Where the first `---- MODULE` starts. All before it is prose.
pub(crate) fn find_header(text: &str) -> Option<usize> {
    text.match_indices("MODULE").find_map(|(at, _)| {
        let rule = text[..at].trim_end_matches(' ');
        rule.ends_with(SEPARATOR)
            .then(|| rule.trim_end_matches('-').len())
    })
}

/// The name in the first module header of a text, even a broken one.
pub fn module_name(text: &str) -> Option<&str> {
    let mut code = tokens(FileId::default(), text, find_header(text)?)
        .filter(|token| token.kind != Kind::Comment);
    let name = code
        .nth(1)
        .filter(|name| name.kind == Kind::Name || name.is_reserved_word())?;
    Some(&text[name.span.range()])
}

/// The value of a well-formed string token.
pub(crate) fn unescape(literal: &str) -> String {
    let mut value = String::new();
    let mut characters = literal[1..literal.len() - 1].chars();
    while let Some(character) = characters.next() {
        value.push(match character {
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                Some('r') => '\r',
                Some('f') => '\x0c',
                other => other.unwrap_or(character),
            },
            _ => character,
        });
    }
    value
}

/// The value of a number token, if it fits.
pub(crate) fn number_value(literal: &str) -> Option<i64> {
    match radix(literal) {
        Some(radix) => i64::from_str_radix(&literal[2..], radix).ok(),
        None => literal.parse().ok(),
    }
}

fn advance(column: u32, text: &str) -> u32 {
    text.chars()
        .fold(column, |column, character| match character {
            '\n' | '\r' => 1,
            '\t' => column.next_multiple_of(TAB_WIDTH) + 1,
            _ => column + character.len_utf16() as u32,
        })
}

fn run(text: &str, accepts: impl Fn(u8) -> bool) -> usize {
    text.bytes().take_while(|&byte| accepts(byte)).count()
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn scan(text: &str) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    Some(match first {
        '"' => string(text),
        '(' if text.starts_with("(*") => block_comment(text),
        '\\' if text.starts_with(r"\*") => {
            (Kind::Comment, run(text, |byte| !b"\r\n".contains(&byte)))
        }
        '-' if text.starts_with(SEPARATOR) => rule(text),
        '=' if text.starts_with(MODULE_END) => (
            Kind::Punctuation(MODULE_END),
            run(text, |byte| byte == b'='),
        ),
        '@' if !text.starts_with("@@") => (Kind::Name, 1),
        'ℕ' | 'ℤ' | 'ℝ' => (Kind::Name, first.len_utf8()),
        'a'..='z' | 'A'..='Z' | '0'..='9' | '_' => word(text),
        _ => step(text)
            .or_else(|| radix_number(text))
            .or_else(|| symbol(text))
            .unwrap_or((Kind::Invalid(Flaw::Character), first.len_utf8())),
    })
}

fn word(text: &str) -> (Kind, usize) {
    let fairness = text.starts_with("WF_") || text.starts_with("SF_");
    let word = &text[..if fairness { 3 } else { run(text, is_word_byte) }];
    if word.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        (fixed_token(word).unwrap_or(Kind::Name), word.len())
    } else if word.starts_with('_') {
        (Kind::Punctuation("_"), 1)
    } else {
        (Kind::Number, run(word, |byte| byte.is_ascii_digit()))
    }
}

fn symbol(text: &str) -> Option<(Kind, usize)> {
    let longest = run(&text[..text.floor_char_boundary(LONGEST_SYMBOL)], |byte| {
        !byte.is_ascii_whitespace()
    });
    (1..=longest)
        .rev()
        .find_map(|length| Some((fixed_token(text.get(..length)?)?, length)))
}

fn rule(text: &str) -> (Kind, usize) {
    let dashes = run(text, |byte| byte == b'-');
    match text[dashes..]
        .trim_start_matches(' ')
        .strip_prefix("MODULE")
    {
        Some(rest) => (Kind::Punctuation(MODULE_START), text.len() - rest.len()),
        None => (Kind::Punctuation(SEPARATOR), dashes),
    }
}

fn radix(text: &str) -> Option<u32> {
    match text.strip_prefix('\\')?.bytes().next()? {
        b'b' | b'B' => Some(2),
        b'o' | b'O' => Some(8),
        b'h' | b'H' => Some(16),
        _ => None,
    }
}

fn radix_number(text: &str) -> Option<(Kind, usize)> {
    let radix = radix(text)?;
    let digits = run(&text[2..], |byte| char::from(byte).is_digit(radix));
    (digits > 0).then_some((Kind::Number, 2 + digits))
}

fn step(text: &str) -> Option<(Kind, usize)> {
    let rest = text.strip_prefix('<')?;
    let level = if rest.starts_with(['+', '*']) {
        1
    } else {
        run(rest, |byte| byte.is_ascii_digit())
    };
    let rest = rest[level..].strip_prefix('>').filter(|_| level > 0)?;
    let name = if rest.starts_with(['*', '-']) {
        1
    } else {
        run(rest, is_word_byte)
    };
    Some((
        Kind::Step,
        text.len() - rest[name..].trim_start_matches('.').len(),
    ))
}

fn string(text: &str) -> (Kind, usize) {
    let mut kind = Kind::String;
    let mut bytes = text.bytes().enumerate().skip(1).peekable();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'"' => return (kind, at + 1),
            b'\n' | b'\r' => return (Kind::Invalid(Flaw::OpenString), at),
            b'\\'
                if bytes
                    .next_if(|(_, next)| br#"ntrf\""#.contains(next))
                    .is_none() =>
            {
                kind = Kind::Invalid(Flaw::Escape);
            }
            _ => {}
        }
    }
    (Kind::Invalid(Flaw::OpenString), text.len())
}

fn block_comment(text: &str) -> (Kind, usize) {
    let mut depth = 0_usize;
    let mut at = 0;
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"(*" => depth += 1,
            b"*)" if depth == 1 => return (Kind::Comment, at + 2),
            b"*)" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    (Kind::Invalid(Flaw::OpenComment), text.len())
}
