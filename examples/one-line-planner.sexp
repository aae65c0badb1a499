; A one-line planner that we wrote ourselves, to set beside the evolved ones.
(+ (* 5 points) pill-approach (* 2 fruit-approach) prey-approach (* -1.5 exposure))
