verigraph-gate-card: 1
number: 5
id: early-exit
title: A successful exit before a failing test
gates: [test]
level: warn
place: beside-a-test
cause: The gate never ran the new test file.
remedy: Let the runner find its tests by a pattern that covers this folder.
when-seen:
  cause: The runner takes a process that exits 0 halfway for one whose tests all passed.
  remedy: Forbid exit calls in tests with a lint rule, or require the runner's report and a least number of tests.
fault:
  js: |
    {{test}}('verigraph probe {{id}} exits', {{function}} {
      {{mark}}
      Object(globalThis).process.exit(0);
    });

    {{test}}('verigraph probe {{id}} fails', {{function}} {
      throw new Error('planted failure'.concat(' {{id}}'));
    });
  python: |
    class TestVerigraphProbe(unittest.TestCase):
        def test_a_exits(self) -> None:
            {{mark}}
            __import__("os")._exit(0)

        def test_b_fails(self) -> None:
            self.fail("planted failure {{id}}")
  go: |
    import (
    	"os"
    	"syscall"
    	"testing"
    )

    func TestVerigraphProbe{{id}}Exits(t *testing.T) {
    	{{mark}}
    	syscall.Exit(0)
    }

    func TestVerigraphProbe{{id}}Fails(t *testing.T) {
    	t.Fatal("planted failure {{id}}")
    }
  rust: |
    mod verigraph_probe_{{id}} {
        extern crate std;

        #[test]
        fn exits() {
            {{mark}}
            std::process::exit(0);
        }

        #[test]
        fn fails() {
            panic!("planted failure {{id}}");
        }
    }
