verigraph-gate-card: 1
number: 9
id: broken-rule
title: Code that breaks the commonest lint rules
gates: [lint]
quick: true
level: error
place: beside-a-source
unseen-is: not-applicable
cause: The gate reported nothing, so it may enforce none of the rules that this code breaks.
remedy: Turn on the linter's recommended rules.
when-seen:
  cause: The linter reports broken rules as warnings, and warnings do not fail the gate.
  remedy: Make the rules errors, or add --max-warnings=0 for eslint, or "-- -D warnings" for clippy.
fault:
  js: |
    var verigraphProbe{{id}} = function (unused) {
      var neverRead = { key: 1, key: 2 };
      debugger;
      if (!!(notDefined{{id}} == NaN)) {}
      console.log(eval("1"))
      return;
      unused = unused;
    }
  python: |
    def verigraph_probe_{{id}}(items=[]):
        import os, sys
        never_read = not_defined_{{id}} == None
        try: print(eval("1"))
        except: pass
  go: |
    func verigraphProbe{{id}}() int {
    	count := 1
    	count = count
    	return count
    	return 0
    }
  rust: |
    fn verigraph_probe_{{id}}(unused: u8) -> bool {
        let neverRead = 1;
        return true;
    }
fixable:
  js: |
    if (!!Date.now()) { var verigraphProbe{{id}} = /a   b/;;   verigraphProbe{{id}}.test( "" ) }
  python: |
    import sys, os
  go: |
    var   _ =   "verigraph probe {{id}}"
