//! gzip and multipart.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::harness::{Server, run, scratch_file};
use crate::{SOLUTION, UNIQUE};

const GZIP: &str = "Content-Encoding: gzip";

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn gzip_is_inflated_and_held_to_the_limit() {
    let (server, line) = (Server::start(&[]), format!("{UNIQUE}\n"));
    let solve =
        |headers: &[&str], body: &[u8]| server.request("POST /solve?format=line", headers, body);
    assert_eq!(solve(&[GZIP], &gzip(&line)).json(), SOLUTION);
    assert_eq!(solve(&["Content-Encoding: br"], line.as_bytes()).json(), SOLUTION);
    let two_members = [gzip(&line.repeat(2000)), gzip(&line)].concat();
    assert_eq!(server.request("POST /batch/solve", &[GZIP], &two_members).rows().len(), 2002);

    solve(&[GZIP], &gzip(&" ".repeat(1 << 20))).problem(413, "too_large");
    for broken in [line.as_bytes(), &gzip(&line)[..30]] {
        assert!(solve(&[GZIP], broken).problem(400, "malformed_puzzle").contains("gzip"));
    }
    assert!(solve(&[], &gzip(&line)).problem(400, "malformed_puzzle").contains(GZIP));

    let file = scratch_file("many.gz", &two_members);
    assert_eq!(run(&["solve", &file], "").1, format!("{SOLUTION}\n").repeat(2001));
    assert_eq!(run(&["hint", &scratch_file("one.gz", gzip(&line))], "").0, 0);
    assert_eq!(run(&["solve", &scratch_file("cut.gz", &two_members[..300])], "").0, 2);
}

#[test]
fn of_an_upload_the_one_file_is_read_or_else_the_named_field() {
    let server = Server::start(&[]);
    let upload = |parts: &[(&str, &str)]| {
        let part = |(name, content): &(&str, &str)| {
            format!("--b\r\nContent-Disposition: form-data; {name}\r\n\r\n{content}\r\n")
        };
        let body = parts.iter().map(part).collect::<String>() + "--b--\r\n";
        server.request(
            "POST /solve?format=line",
            &["Content-Type: multipart/form-data; boundary=b"],
            body,
        )
    };
    let file = ("name=\"f\"; filename=\"a.txt\"", UNIQUE);
    assert_eq!(upload(&[("name=\"puzzle\"", "7"), file]).json(), SOLUTION);
    assert_eq!(upload(&[("name=\"note\"", "x"), ("name=\"board\"", UNIQUE)]).json(), SOLUTION);
    assert!(upload(&[file, file]).problem(400, "malformed_puzzle").contains("several"));
    assert!(
        upload(&[("name=\"note\"", UNIQUE)]).problem(400, "malformed_puzzle").contains("no file")
    );
    assert_eq!(
        server.request("POST /solve", &["Content-Type: multipart/form-data"], UNIQUE).status,
        200
    );
}
