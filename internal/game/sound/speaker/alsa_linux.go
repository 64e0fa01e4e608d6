package speaker

import "github.com/ebitengine/purego"

// silenceDriverErrors keeps ALSA from printing a page of complaints when it finds no device.
func silenceDriverErrors() {
	alsa, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return
	}
	setHandler, err := purego.Dlsym(alsa, "snd_lib_error_set_handler")
	if err != nil {
		return
	}
	// Any C function that reads no arguments and does nothing will do as the
	// handler, and purego can't make one from Go on every processor.
	if nothing, err := purego.Dlsym(alsa, "snd_asoundlib_version"); err == nil {
		purego.SyscallN(setHandler, nothing)
	}
}
