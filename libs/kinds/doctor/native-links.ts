const MAKE_TARGETS = 'https://www.gnu.org/software/make/manual/html_node/Phony-Targets.html';
const GO_FAKE_TIME = 'https://pkg.go.dev/testing/synctest';
const RUST_FAKE_TIME = 'https://docs.rs/tokio/latest/tokio/time/fn.pause.html';

/** By the kind of file at fault, and then by rule. */
const LINKS: [RegExp, Record<string, string>][] = [
  [
    /(?:\.py|pyproject\.toml|setup\.cfg)$/,
    {
      'no-tests': 'https://docs.pytest.org/en/stable/getting-started.html',
      'fixed-wait': 'https://docs.pytest.org/en/stable/explanation/flaky.html',
      'real-clock': 'https://docs.python.org/3/library/unittest.mock.html#patch',
      'unseeded-random': 'https://docs.python.org/3/library/random.html#random.seed',
      'network-call': 'https://docs.pytest.org/en/stable/how-to/monkeypatch.html',
      'no-boundary': 'https://import-linter.readthedocs.io/',
      'test-skip': 'https://docs.pytest.org/en/stable/how-to/skipping.html',
      'test-retry': 'https://docs.pytest.org/en/stable/explanation/flaky.html',
    },
  ],
  [
    /(?:\.go|go\.mod)$/,
    {
      'no-tests': 'https://pkg.go.dev/testing',
      'fixed-wait': GO_FAKE_TIME,
      'real-clock': GO_FAKE_TIME,
      'unseeded-random': 'https://pkg.go.dev/math/rand#NewSource',
      'network-call': 'https://pkg.go.dev/net/http/httptest',
      'no-boundary': 'https://go.dev/doc/modules/layout',
      'test-skip': 'https://pkg.go.dev/testing#hdr-Skipping',
    },
  ],
  [
    /(?:\.rs|Cargo\.toml)$/,
    {
      'no-tests': 'https://doc.rust-lang.org/book/ch11-01-writing-tests.html',
      'fixed-wait': RUST_FAKE_TIME,
      'real-clock': RUST_FAKE_TIME,
      'unseeded-random': 'https://docs.rs/rand/latest/rand/trait.SeedableRng.html',
      'network-call': 'https://doc.rust-lang.org/std/net/struct.TcpListener.html',
      'no-boundary': 'https://doc.rust-lang.org/reference/visibility-and-privacy.html',
      'test-skip': 'https://doc.rust-lang.org/book/ch11-02-running-tests.html',
    },
  ],
  [/makefile$/i, { 'no-check-command': MAKE_TARGETS, 'no-start-command': MAKE_TARGETS }],
];

/** The documentation of the file's own tools, where the rule's usual link is for JavaScript. */
export function nativeLink(rule: string, file: string): string | undefined {
  return LINKS.find(([kind]) => kind.test(file))?.[1][rule];
}
