package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/sudosat/sudosat/internal/present/suggest"
)

// The function passes on only the command's names, so completing never runs a command.
const bashCompletion = `_sudosat() {
  local word names=() current=${COMP_WORDS[COMP_CWORD]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ $word == [a-z]* && ${#names[@]} -lt 2 ]] && names+=("$word")
  done
  [[ $current == -* ]] && names+=(-)
  COMPREPLY=($(compgen -W "$(SHELL=bash sudosat "${names[@]}" --generate-bash-completion 2>/dev/null)" -- "$current"))
}
complete -o default -F _sudosat sudosat
`

func (a *app) completionCommand() *cli.Command {
	return &cli.Command{
		Name:        "completion",
		Usage:       "print a script that completes commands and flags",
		ArgsUsage:   "bash|zsh|fish",
		Description: examples("source <(sudosat completion bash)", "sudosat completion fish | source"),
		Action:      a.completion,
	}
}

func (a *app) completion(c *cli.Context) (err error) {
	var script string
	switch shell := c.Args().First(); shell {
	case "bash":
		script = bashCompletion
	case "zsh":
		script = "autoload -U +X compinit bashcompinit && compinit && bashcompinit\n" + bashCompletion
	case "fish":
		script, err = c.App.ToFishCompletion()
	default:
		err = suggest.Unknown("shell", shell, []string{"bash", "zsh", "fish"})
	}
	fmt.Fprint(a.stdout, script)
	return err
}
