; problem: arena
; language: l2
; map: large
; the winner of generation 1
(if-less-than (move-backward) (move-forward) (enemy-damage) 14)
