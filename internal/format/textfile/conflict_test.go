package textfile

import "testing"

func TestOnlyAWholeConflictIsRefused(t *testing.T) {
	for text, refused := range map[string]bool{
		"<<<<<<< HEAD\r\na\r\n=======\r\nb\r\n>>>>>>> theirs": true,
		"a\r<<<<<<< HEAD\r>>>>>>>":                            true,
		"Notes\n=======\n":                                    false,
		">>>>>>> b\n<<<<<<< a\n":                              false,
		"x <<<<<<< a\n<<<<<<<<\n>>>>>>> b\n":                  false,
	} {
		if err := CheckMerged([]byte(text)); (err != nil) != refused {
			t.Errorf("%q: %v", text, err)
		}
	}
}
