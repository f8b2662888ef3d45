dist_man_MANS = doc/corbel.1

vimdir = $(datadir)/vim/vimfiles
vimsyntaxdir = $(vimdir)/syntax
vimdetectdir = $(vimdir)/ftdetect
vimplugindir = $(vimdir)/ftplugin
vimcompilerdir = $(vimdir)/compiler
zshdir = $(datadir)/zsh/site-functions
bashdir = $(datadir)/bash-completion/completions
dist_vimsyntax_DATA = doc/vim/syntax/corbel.vim
dist_vimdetect_DATA = doc/vim/ftdetect/corbel.vim
dist_vimplugin_DATA = doc/vim/ftplugin/corbel.vim
dist_vimcompiler_DATA = doc/vim/compiler/corbel.vim
dist_zsh_DATA = doc/completion/_corbel
dist_bash_DATA = doc/completion/corbel.bash

dist_doc_DATA = \
	doc/apparance.md \
	doc/architecture.md \
	doc/commands.md \
	doc/data.md \
	doc/detail.md \
	doc/editor.md \
	doc/formats.md \
	doc/frames.md \
	doc/language.md \
	doc/library.md \
	doc/openscad.md \
	doc/operators.md \
	doc/performance.md \
	doc/printing.md \
	doc/reuse.md \
	doc/scenes.md \
	doc/solids.md \
	doc/terminals.md \
	doc/testing.md \
	doc/textures.md \
	doc/tutorial.md

EXTRA_DIST += doc/man.py doc/pictures doc/reference.py

install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(docdir)/pictures/operators'
	$(INSTALL_DATA) '$(srcdir)'/doc/pictures/*.* '$(DESTDIR)$(docdir)/pictures'
	$(INSTALL_DATA) '$(srcdir)'/doc/pictures/operators/* '$(DESTDIR)$(docdir)/pictures/operators'

.PHONY: uninstall-docs
uninstall-docs:
	rm -rf '$(DESTDIR)$(docdir)/pictures'
