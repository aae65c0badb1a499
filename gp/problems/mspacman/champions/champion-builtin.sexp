; problem: mspacman
; machine: builtin
; language: planner
; search-width: 12
; search-depth: 24
; the winner of generation 2
(+
  (* 45.6 (points))
  (* -15.1 (pills-eaten))
  (* -5.99 (ghosts-eaten))
  (* -24.6 (fright-spent))
  (* -21.3 (prey-distance))
  (* 18.3 (pill-approach))
  (* 11.1 (fruit-approach))
  (* 44.2 (prey-approach))
  (* -0.811 (reversal))
  (* -7.67 (slip))
  (* -1.16 (is-cleared))
  (* -0.7 (ghost-distance))
  (* -8.66 (second-ghost-distance))
  (* -5.76 (ghost-spread))
  (* -15.4 (idle-time))
  (* -3.83 (is-frightless))
  (* 4.17 (* (is-cleared) (super-pill-approach)))
  (* -0.287 (* (fright-spent) (exposure)))
  (* 1.14 (* (second-ghost-distance) (* (room) (fright-spent)))))
