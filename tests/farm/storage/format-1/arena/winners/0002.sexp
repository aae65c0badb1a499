; problem: arena
; language: l2
; map: small
; the winner of generation 2
(if-enemy-move-right (if-enemy-move-right (enemy-distance) 3) (shoot))
