verigraph-gate-card: 1
number: 9
id: misformatted-file
title: A misformatted file in each source folder and extension
gates: [format]
quick: true
level: error
place: each-folder-and-extension
cause: The gate does not read these files.
remedy: Add the folder or the extension to the formatter's paths, or take it off the ignore list.
when-seen:
  cause: The formatter lists the file and exits 0.
  remedy: Run the formatter in its checking mode, such as --check.
fault:
  js: |
    function    verigraphProbe{{id}}(  a,b ){
             return   [a ,b]   }
  python: |
    def   verigraph_probe_{{id}}( a,b ):
          return   [a ,b]
  go: |
    func    verigraphProbe{{id}}(  a,b int )  int{
             return   a+b   }
  rust: |
    fn    verigraph_probe_{{id}}(  a:u8,b:u8 )->u8{
             a+b   }
