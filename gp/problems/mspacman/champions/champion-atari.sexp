; problem: mspacman
; machine: atari
; language: planner
; search-width: 8
; search-depth: 24
; the winner of generation 6
(+
  (* 14.5 (pills-eaten))
  (* -2.4 (ghosts-eaten))
  (* 1.15 (prey-distance))
  (* 5.97 (pill-approach))
  (* 4.45 (is-cleared))
  (* 2.73 (second-ghost-distance))
  (* 0.659 (super-pill-approach))
  (* 13.4 (prey-approach))
  (* 8.01 (fruit-approach))
  (* 4.43 (points))
  (* -12.1 (slip))
  (* 10.4 (room))
  (* 1.69 (ghost-spread))
  (* 0.791 (reversal))
  (* 0.485 (ghost-distance))
  (* -0.946 (risk))
  (* -0.655 (is-frightless))
  (* 0.312 (* (prey-approach) (slip))))
