" Syntax of Corbel's procedure files.
if exists("b:current_syntax")
  finish
endif

syntax match corbelHeader "^corbel\s\+\d\+"
syntax match corbelCall "\<\h\w*\ze("
syntax match corbelKeyword "^\s*\zs\%(proc\|use\)\ze\s\+[A-Za-z_\"]"
syntax match corbelKeyword "\%(\"\s\+\)\@<=as\>"
syntax keyword corbelKeyword if then else and or not for in let
syntax keyword corbelConstant true false X Y Z
syntax keyword corbelType Any Axis Body Bool Color Colour ColourKey Constraint Float Frame Image Int Key
syntax keyword corbelType Length Matrix Model Object Rotation String Vector VectorKey
syntax match corbelNumber "\<\d\+\%(\.\d\+\)\=\%([eE][-+]\=\d\+\)\=\%(%\|fr\>\)\="
syntax match corbelConstant "#\x\{6}\%(\x\x\)\=\>"
syntax match corbelUnwired "?"
syntax region corbelString start=+"+ skip=+\\.+ end=+"+ oneline
syntax match corbelComment "//.*" contains=@Spell

highlight default link corbelHeader PreProc
highlight default link corbelCall Function
highlight default link corbelKeyword Keyword
highlight default link corbelConstant Constant
highlight default link corbelType Type
highlight default link corbelNumber Number
highlight default link corbelUnwired Error
highlight default link corbelString String
highlight default link corbelComment Comment

let b:current_syntax = "corbel"
