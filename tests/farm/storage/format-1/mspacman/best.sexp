; problem: mspacman
; language: rating
; machine: builtin
; the winner of generation 1
(/ (min (blue-seconds) (prey-pull)) (pills-left))
