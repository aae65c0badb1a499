; problem: mspacman
; machine: builtin
; language: planner
; search-width: 2
; search-depth: 24
; the winner of generation 7
(+
  (* -55.1 (fright-spent))
  (* 0.751 (pill-approach))
  (* 0.313 (idle-time))
  (* 5.72 (is-cleared))
  (* 0.313 (ghosts-eaten))
  (* 0.371 (room))
  (* -0.458 (super-pill-approach))
  (* -0.57 (second-ghost-distance))
  (* 2.16 (prey-slack))
  (* 22.7 (points))
  (* 25.8 (prey-approach))
  (* 0.419 (ghost-distance))
  (* -3.27 (exposure))
  (* -0.172 (slip))
  (* 5.91 (fruit-approach))
  (* -0.704 (* (prey-slack) (pill-approach)))
  (* 23.3 (* (pill-approach) (idle-time)))
  (* 0.155 (is-frightless))
  (* -0.143 (* (prey-approach) (pills-eaten)))
  (* 0.99 (pills-eaten))
  (* -0.157 (* (slip) (fruit-approach)))
  (* 0.1 (* (idle-time) (exposure)))
  (* -0.0637 (/ (second-ghost-distance) (points)))
  (* 0.139 (* (super-pill-approach) (* (idle-time) (exposure)))))
