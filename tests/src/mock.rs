//! A provider on loopback. It records each request, and answers as the test says.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::{Value, json};
use tiny_http::{Header, Response, Server};

/// A running server, which stops when it is dropped.
pub struct Mock {
    server: Arc<Server>,
    requests: Arc<Mutex<Vec<Request>>>,
}

/// What the server was sent.
#[derive(Clone, Debug)]
pub struct Request {
    pub path: String,
    /// By their names in lower case.
    pub headers: BTreeMap<String, String>,
    pub body: Value,
}

/// What the server sends back.
#[derive(Clone)]
pub struct Answer {
    status: u16,
    headers: Vec<Header>,
    body: String,
}

impl Mock {
    /// `answer` gets each request with the number of those before it, on a thread of its own.
    pub fn new(answer: impl Fn(usize, &Request) -> Answer + Send + Sync + 'static) -> Self {
        let mock = Self {
            server: Arc::new(Server::http("127.0.0.1:0").unwrap()),
            requests: Arc::default(),
        };
        let (server, requests) = (mock.server.clone(), mock.requests.clone());
        let answer = Arc::new(answer);
        thread::spawn(move || {
            for mut incoming in server.incoming_requests() {
                let (request, answer) = (Request::read(&mut incoming), answer.clone());
                let mut requests = requests.lock().unwrap();
                let number = requests.len();
                requests.push(request.clone());
                // The client may have been killed in the meantime.
                thread::spawn(move || answer(number, &request).send(incoming).ok());
            }
        });
        mock
    }

    /// Gives these answers in turn, and then the last for ever.
    pub fn script(answers: impl Into<Vec<Answer>>) -> Self {
        let answers = answers.into();
        Self::new(move |number, _| answers[number.min(answers.len() - 1)].clone())
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.server.server_addr())
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

impl Request {
    fn read(incoming: &mut tiny_http::Request) -> Self {
        let pair = |it: &Header| (it.field.to_string().to_lowercase(), it.value.to_string());
        Self {
            path: incoming.url().to_owned(),
            headers: incoming.headers().iter().map(pair).collect(),
            body: serde_json::from_reader(incoming.as_reader()).unwrap_or_default(),
        }
    }

    /// The prompt of a request in OpenAI's or Anthropic's format.
    pub fn prompt(&self) -> &str {
        self.body["messages"][0]["content"].as_str().unwrap()
    }
}

impl Answer {
    pub fn new(status: u16, body: impl ToString) -> Self {
        Self {
            status,
            headers: Vec::new(),
            body: body.to_string(),
        }
    }

    /// A stream of server-sent events. One that has a `type` is named after it, as Anthropic's are.
    pub fn events(events: impl IntoIterator<Item = Value>) -> Self {
        let events = events.into_iter().map(|it| match it["type"].as_str() {
            Some(name) => format!("event: {name}\ndata: {it}\n\n"),
            None => format!("data: {it}\r\n\r\n"),
        });
        let body = format!(": waiting\r\n\r\n{}", String::from_iter(events));
        Self::new(200, body).header("content-type", "text/event-stream")
    }

    /// A text as OpenAI streams it, line by line, for 100 tokens in and 20 out.
    pub fn text(text: &str) -> Self {
        let lines = text.split_inclusive('\n');
        let deltas = lines.map(|line| json!({"choices": [{"delta": {"content": line}}]}));
        let mut answer = Self::events(deltas.chain([
            json!({"choices": [{"delta": {}, "finish_reason": "stop"}], "usage": null}),
            json!({"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 20}}),
        ]));
        answer.body += "data: [DONE]\n\n";
        answer
    }

    /// Keeps the client waiting for as long as the tests run.
    pub fn never() -> Self {
        loop {
            thread::park();
        }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push(Header::from_bytes(name, value).unwrap());
        self
    }

    fn send(self, to: tiny_http::Request) -> std::io::Result<()> {
        let response = Response::from_data(self.body).with_status_code(self.status);
        let headers = self.headers.into_iter();
        to.respond(headers.fold(response, Response::with_header))
    }
}
