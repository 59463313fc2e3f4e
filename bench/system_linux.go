package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

func diesWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// usageOf asks the kernel, so that every server is measured alike and none takes part.
func usageOf(pid int) (usage, error) {
	// This is the clock of clock_getcpuclockid(3). /proc has the same time, but only to 10 ms.
	const scheduled = 2
	var spent unix.Timespec
	if err := unix.ClockGettime(int32(^pid<<3|scheduled), &spent); err != nil {
		return usage{}, fmt.Errorf("read the processor time of process %d: %w", pid, err)
	}
	var kilobytes float64
	if _, err := fmt.Sscan(procField(fmt.Sprintf("/proc/%d/smaps_rollup", pid), "Rss"), &kilobytes); err != nil {
		return usage{}, fmt.Errorf("read the memory of process %d: %w", pid, err)
	}
	return usage{time.Duration(spent.Nano()), kilobytes * 1024}, nil
}

func describeMachine() (string, error) {
	var system unix.Utsname
	if err := unix.Uname(&system); err != nil {
		return "", err
	}
	return fmt.Sprintf("%d × %s, Linux %s on %s", runtime.NumCPU(), procField("/proc/cpuinfo", "model name"),
		unix.ByteSliceToString(system.Release[:]), runtime.GOARCH), nil
}

// procField returns what follows a name and a colon in a file, or "unknown".
func procField(path, name string) string {
	text, _ := os.ReadFile(path) // A file that cannot be read has no fields.
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return "unknown"
}
