; problem: mspacman
; language: rating
; machine: builtin
; the winner of generation 2
(/ (min (blue-seconds) (prey-pull)) (pills-left))
