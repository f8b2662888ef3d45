" :make checks the file, and goes to its errors.
if exists("current_compiler")
  finish
endif
let current_compiler = "corbel"

CompilerSet makeprg=corbel\ check\ %:S
CompilerSet errorformat=%f:%l:%v:\ %trror:\ %m,%f:%l:%v:\ %tarning:\ %m,corbel:\ %trror:\ %m,%-G%.%#
