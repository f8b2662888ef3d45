autocmd BufRead,BufNewFile *.corbel setfiletype corbel
