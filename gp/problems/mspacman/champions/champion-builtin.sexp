; problem: mspacman
; machine: builtin
; language: planner
; search-width: 12
; search-depth: 24
; the winner of generation 5
(+
  (* 5.45 (pill-approach))
  (* 0.947 (super-pill-approach))
  (* 6.06 (ghosts-eaten))
  (* -50.4 (prey-distance))
  (* -0.406 (exposure))
  (* -30.2 (idle-time))
  (* -24.6 (slip))
  (* -5.96 (ghost-distance))
  (* 19.5 (prey-approach))
  (* 47.3 (points))
  (* -0.185 (pills-eaten))
  (* -58.1 (ghost-spread))
  (* 0.754 (* (prey-distance) (super-pill-approach)))
  (* 0.421 (* (is-cleared) (is-frightless)))
  (* 0.619 (room))
  (* 0.348 (fright-spent))
  (* 1.16 (reversal))
  (* -1.06 (is-frightless))
  (* 1.53 (* (prey-approach) (ghost-distance)))
  (* 0.567 (is-cleared))
  (* -0.27 (* (is-frightless) (prey-distance)))
  (* 0.824 (fruit-approach))
  (* 0.418 (second-ghost-distance))
  (* -0.105 (* (ghost-distance) (* (ghost-distance) (second-ghost-distance))))
  (* 0.0687 (* (is-cleared) (points)))
  (* -0.0918 (* (reversal) (fruit-approach))))
