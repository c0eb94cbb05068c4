package audit_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/skillpack/skillpack/audit"
)

func ExampleScan() {
	// os.DirFS(folder) audits a folder on disk.
	skills := fstest.MapFS{
		"greet/SKILL.md":     {Data: []byte("---\nname: greet\ndescription: Greets the user.\n---\nSay hello.\n")},
		"notes/SKILL.md":     {Data: []byte("---\nname: notes\ndescription: Takes notes.\n---\nSee the example.\n")},
		"notes/example.docx": {Data: []byte("PK\x03\x04\x00 and then it breaks off")},
	}
	for entry, err := range audit.Scan(context.Background(), audit.Options{}, audit.Target{FS: skills}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(entry.Name, entry.Verdict)
		for _, unread := range entry.Unread {
			fmt.Printf("  %s: %s\n", unread.File, unread.Reason)
		}
	}
	// Output:
	// greet pass
	// notes incomplete
	//   notes/example.docx: a zip archive that is corrupt: zip: not a valid zip file
}
