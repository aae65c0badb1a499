; problem: mspacman
; machine: builtin
; language: planner
; search-width: 12
; search-depth: 24
; the winner of generation 4
(+
  (* 136.0 (points))
  (* -32.1 (pills-eaten))
  (* -8.42 (ghosts-eaten))
  (* -11.2 (fright-spent))
  (* -81.5 (prey-distance))
  (* 13.4 (pill-approach))
  (* 25.2 (fruit-approach))
  (* 116.0 (prey-approach))
  (* -4.33 (reversal))
  (* -11.8 (slip))
  (* -29.9 (second-ghost-distance))
  (* -12.6 (ghost-spread))
  (* -76.3 (idle-time))
  (* -11.6 (is-frightless))
  (* 3.07 (* (is-cleared) (super-pill-approach)))
  (* 2.86 (* (fright-spent) (exposure)))
  (* 1.49 (* (second-ghost-distance) (* (room) (fright-spent))))
  (* -0.775 (super-pill-approach))
  (* 2.01 (room))
  (* -2.13 (exposure))
  (* -0.824 (* (prey-approach) (fruit-approach)))
  (* -1.97 (* (room) (* (fright-spent) (exposure))))
  (* -0.787 (* (fruit-approach) (slip)))
  (* -1.64 (* (ghost-distance) (room))))
