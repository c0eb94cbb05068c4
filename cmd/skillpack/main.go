// Command skillpack builds, lints, audits and installs agent skills.
package main

import (
	"os"

	"github.com/skillpack/skillpack/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
