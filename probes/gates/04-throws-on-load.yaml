verigraph-gate-card: 1
number: 4
id: throws-on-load
title: A test file that throws as it loads
gates: [test]
level: error
place: beside-a-test
cause: The gate never loaded the new test file.
remedy: Let the runner find its tests by a pattern that covers this folder.
when-seen:
  cause: The runner drops a test file that fails to load.
  remedy: Treat an error in collecting tests as a failure.
fault:
  js: |
    {{test}}('verigraph probe {{id}}', {{passes}});
    {{mark}}
    throw new Error('planted failure'.concat(' {{id}}'));
  python: |
    {{mark}}
    raise RuntimeError("planted failure {{id}} in " + unittest.__name__)
  go: |
    import "os"

    func init() {
    	{{mark}}
    	panic("planted failure {{id}}")
    }
