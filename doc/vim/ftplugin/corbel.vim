" Comments and :make for Corbel's procedure files.
if exists("b:did_ftplugin")
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:// commentstring=//\ %s formatoptions-=t formatoptions+=croql
setlocal suffixesadd=.corbel
compiler corbel

let b:undo_ftplugin = "setlocal comments< commentstring< formatoptions< suffixesadd< makeprg< errorformat<"
