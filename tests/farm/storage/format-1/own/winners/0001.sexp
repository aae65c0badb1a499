; problem: line.py
; the winner of generation 1
(+ (+ -0.838 (x)) (+ 0.0402 (x) (x)))
