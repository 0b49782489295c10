package tokenizer

// #include <stdlib.h>
// #ifdef __GLIBC__
// #include <malloc.h>
// static void trim(void) { malloc_trim(0); }
// #else
// static void trim(void) {}
// #endif
import "C"

// trimAfter gives back what the library took for a long text, which is hundreds of times its size.
// glibc would keep that much in the arena of every thread that has ever split one.
func trimAfter(text string) {
	const long = 64 << 10
	if len(text) > long {
		C.trim()
	}
}
