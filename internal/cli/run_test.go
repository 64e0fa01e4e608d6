package cli

import (
	"bytes"
	"encoding/json"
	"testing"
)

func run(args ...string) (status int, stdout, stderr string) {
	var out, complaints bytes.Buffer
	status = Run(args, &out, &complaints, nil)
	return status, out.String(), complaints.String()
}

func decode(t *testing.T, text []byte, into any) {
	t.Helper()
	if err := json.Unmarshal(text, into); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
}
