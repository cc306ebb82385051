package host

// Once returns a function that computes a value at its first call. Tasks that call it meanwhile wait for that
// value, where sync.OnceValue would deadlock, as only one task runs at a time.
func Once[T any](h *Host, compute func() T) func() T {
	var value T
	var started, finished bool
	var waiting []*task
	return func() T {
		switch {
		case !started:
			started = true
			value, finished = compute(), true
			for _, t := range waiting {
				h.unblock(t)
			}
		case !finished:
			waiting = append(waiting, h.running)
			h.block(1)
		}
		return value
	}
}

// OnceOrFail is Once for a value that comes with an error.
func OnceOrFail[T any](h *Host, compute func() (T, error)) func() (T, error) {
	var err error
	once := Once(h, func() (value T) {
		value, err = compute()
		return value
	})
	return func() (T, error) {
		value := once()
		return value, err
	}
}

// OnceEach is Once for each value of an argument.
func OnceEach[K comparable, T any](h *Host, compute func(K) T) func(K) T {
	each := map[K]func() T{}
	return func(key K) T {
		if each[key] == nil {
			each[key] = Once(h, func() T { return compute(key) })
		}
		return each[key]()
	}
}
