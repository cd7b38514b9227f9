//! The address of the repository that holds a site's tool and its data.

use std::str::FromStr;

use serde::Deserialize;

const FORM: &str = "https://github.com/OWNER/NAME";

/// A repository's web address. It is safe as it stands in a link and in a shell command.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct RepositoryUrl(String);

impl RepositoryUrl {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for RepositoryUrl {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let url = text.trim().trim_end_matches('/');
        let url = url.strip_suffix(".git").unwrap_or(url);
        let place = url.strip_prefix("https://").unwrap_or_default();
        let (host, path) = place.split_once('/').unwrap_or_default();
        let is_plain = |name: &str| {
            let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-._~".contains(c);
            name.chars().all(is_allowed) && !name.trim_matches('.').is_empty()
        };
        let is_on_github = host.trim_start_matches("www.") == "github.com";
        if host.contains('@') {
            Err("the repository's address is published, so leave out the user and password".into())
        } else if !(host.split(':').chain(path.split('/'))).all(is_plain) {
            Err(format!(
                "the repository must be a web address such as {FORM}"
            ))
        } else if is_on_github && path.split('/').count() != 2 {
            Err(format!("name the repository itself, as {FORM}"))
        } else {
            Ok(Self(url.to_owned()))
        }
    }
}

impl TryFrom<String> for RepositoryUrl {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_taken_as_a_browser_or_git_shows_it() {
        for ending in ["", "/", ".git", ".git/", " \n"] {
            for url in ["https://github.com/a/b.c", "https://git.example:8443/a/b/c"] {
                let parsed: RepositoryUrl = format!("{url}{ending}").parse().unwrap();
                assert_eq!(parsed.as_str(), url);
            }
        }
    }

    #[test]
    fn anything_else_is_refused_with_the_cause() {
        for (text, cause) in [
            ("", "a web address"),
            ("a/b", "a web address"),
            ("git@github.com:a/b.git", "a web address"),
            ("http://git.example/a", "a web address"),
            ("javascript:alert(1)", "a web address"),
            ("https://git.example", "a web address"),
            ("https://git.example/a/..", "a web address"),
            ("https://git.example/a;reboot", "a web address"),
            ("https://github.com/a/b?tab=readme", "a web address"),
            ("https://me:secret@github.com/a/b", "password"),
            ("https://github.com/a", "the repository itself"),
            ("https://github.com/a/b/tree/main", "the repository itself"),
        ] {
            let error = text.parse::<RepositoryUrl>().unwrap_err();
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
