; problem: arena
; language: l2
; map: small
; the winner of generation 1
(if-enemy-in-sight
  (if-enemy-move-right (if-enemy-move-right (enemy-distance) 3) (shoot))
  (if-armor-in-reach (strafe-right) (face-enemy)))
