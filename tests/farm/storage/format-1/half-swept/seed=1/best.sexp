; problem: mspacman
; language: rating
; machine: builtin
; the winner of generation 1
(max (* (ghost-arrival) (ghost-arrival)) (* (super-pill-waste) (fruit-distance)))
