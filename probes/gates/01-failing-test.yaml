verigraph-gate-card: 1
number: 1
id: failing-test
title: A failing test beside an existing one
gates: [test]
quick: true
level: error
place: beside-a-test
cause: The gate never ran the new test, though it is named like its neighbour.
remedy: Let the runner find its tests by a pattern that covers this folder.
fault:
  js: |
    {{test}}('verigraph probe {{id}}', {{function}} {
      {{mark}}
      throw new Error('planted failure'.concat(' {{id}}'));
    });
  python: |
    class TestVerigraphProbe(unittest.TestCase):
        def test_fails(self) -> None:
            {{mark}}
            self.fail("planted failure {{id}}")
  go: |
    import (
    	"os"
    	"testing"
    )

    func TestVerigraphProbe{{id}}(t *testing.T) {
    	{{mark}}
    	t.Fatal("planted failure {{id}}")
    }
  rust: |
    mod verigraph_probe_{{id}} {
        extern crate std;

        #[test]
        fn fails() {
            {{mark}}
            panic!("planted failure {{id}}");
        }
    }
