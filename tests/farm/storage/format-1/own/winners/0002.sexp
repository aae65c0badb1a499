; problem: line.py
; the winner of generation 2
(+ 0.412 (+ -0.838 (x)) (+ 0.0402 (x) (x)))
