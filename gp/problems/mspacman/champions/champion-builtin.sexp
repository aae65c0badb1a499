; problem: mspacman
; machine: builtin
; language: planner
; search-width: 3
; search-depth: 24
; the winner of generation 9
(+
  (* 7.64 (points))
  (* 0.843 (slips))
  (* 0.188 (super-pills-eaten))
  (* -7.73 (fright-spent))
  (* 1.17 (* (ghosts-eaten) (ghosts-eaten)))
  (* 0.511 (fruit-eaten))
  (* -0.608 (reversals))
  (* -9.71 (exposure))
  (* 1.28 (prey-slack))
  (* 3.04 (pill-approach))
  (* -0.082 (prey-approach))
  (* 0.37 (ghost-distance))
  (* 0.794 (second-ghost-distance))
  0.567
  (* 0.632 (ghost-spread))
  (* -0.564 (idle-seconds))
  (* 0.352 (ghosts-eaten))
  (* 0.216 (fruit-approach)))
