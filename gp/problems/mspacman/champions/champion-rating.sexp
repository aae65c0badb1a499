; problem: mspacman
; language: rating
; machine: builtin
; the winner of generation 18
(+
  (max (* (survival) 60.2) (- (survival) (pill-distance)))
  (- (/ (survival) (prey-pull)) (safe-pill-distance))
  (*
    (min
      (+
        (max
          (*
            (+
              (max (* (survival) 60.2) (fruit-pull))
              (- (/ (survival) (prey-pull)) (safe-pill-distance))
              (* (min (survival) (fruit-pull)) 4.18))
            (- (survival) 0.293))
          (survival))
        (if
          (< (idle-seconds) (super-pill-waste))
          (super-pill-waste)
          (- (survival) (safe-pill-distance)))
        (* (min (survival) (fruit-pull)) (pills-left)))
      (fruit-pull))
    (survival)))
