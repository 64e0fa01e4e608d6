package job

import (
	"runtime"
	"sync"
)

// Cores returns how many games the editor can play at once. Its first call lets Go
// run two threads more than that. Else the window would queue behind the games for
// 10 ms after each slow call into the graphics driver, many times a frame.
var Cores = sync.OnceValue(func() int {
	cores := runtime.GOMAXPROCS(0)
	runtime.GOMAXPROCS(cores + 2)
	return cores
})
