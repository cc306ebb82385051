package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed projects.txt
var projects string

// toolPairs runs each project whose tool is installed, and pairs its first run with each later one.
func toolPairs() (pairs []pair, err error) {
	folder, err := os.MkdirTemp("", "blame")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	for _, project := range strings.Split(strings.ReplaceAll(projects, "\r\n", "\n"), "\n@@@@ ")[1:] {
		command, files, _ := strings.Cut(project, "\n")
		if _, err := exec.LookPath(strings.Fields(command)[0]); err != nil {
			fmt.Printf("Left out, as it is not installed: %s\n", command)
			continue
		}
		var logs []string
		for _, run := range [][2]string{{"", "3"}, {"", "3"}, {"pass:", "3"}, {"fail:", "3"}, {"", "5"}} {
			log, err := runProject(filepath.Join(folder, "shop"), command, variant(files, run[0], run[1]))
			if err != nil {
				return nil, fmt.Errorf("%s: %w", command, err)
			}
			logs = append(logs, log)
		}
		pairs = append(pairs,
			pair{"tools: run again", command, logs[0], logs[1], true},
			pair{"tools: a passing test or shifted lines", command, logs[0], logs[2], true},
			pair{"tools: one failure fewer", command, logs[3], logs[0], true},
			pair{"tools: one failure more", command, logs[0], logs[3], false},
			pair{"tools: other values", command, logs[0], logs[4], false})
	}
	return pairs, nil
}

func variant(files, mark, value string) string {
	var out strings.Builder
	for line := range strings.Lines(files) {
		line = strings.TrimPrefix(line, mark)
		if !strings.HasPrefix(line, "pass:") && !strings.HasPrefix(line, "fail:") {
			out.WriteString(strings.ReplaceAll(line, "VALUE", value))
		}
	}
	return out.String()
}

// runProject returns the command's output as Actions would log it.
func runProject(folder, command, files string) (string, error) {
	defer os.RemoveAll(folder)
	for _, file := range strings.Split(files, "==== ")[1:] {
		name, content, _ := strings.Cut(file, "\n")
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			return "", err
		}
	}
	words := strings.Fields(command)
	process := exec.Command(words[0], words[1:]...)
	process.Dir = folder
	output, err := process.CombinedOutput()
	var exit *exec.ExitError
	if !errors.As(err, &exit) {
		return "", errors.Join(errors.New("it did not run and fail"), err)
	}
	return fmt.Sprintf("##[group]Run %[1]s\n%[1]s\nshell: /usr/bin/bash -e {0}\n##[endgroup]\n%s\n##[error]Process completed with exit code %d.\n",
		command, strings.ReplaceAll(string(output), folder, "/home/runner/work/shop/shop"), exit.ExitCode()), nil
}
