//go:build !linux

package main

import (
	"errors"
	"syscall"
)

var errNotLinux = errors.New("the benchmark reads its servers' processor time and memory as only Linux gives them: run it there")

func diesWithParent() *syscall.SysProcAttr { return nil }

func usageOf(int) (usage, error) { return usage{}, errNotLinux }

func describeMachine() (string, error) { return "", errNotLinux }
