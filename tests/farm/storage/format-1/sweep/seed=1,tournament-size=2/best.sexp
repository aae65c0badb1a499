; problem: arena
; language: l2
; map: large
; the winner of generation 1
(if-less-than
  (shoot)
  (turn-right)
  (shoot)
  (if-armor-in-reach
    (if-health-in-reach (my-weapon) (move-forward))
    (if-enemy-in-sight (enemy-distance) (armor))))
