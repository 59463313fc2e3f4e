package transport

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"
)

// A direct reads and writes a TCP socket with calls that Go's scheduler is not told of. They
// cannot block, and telling it wakes its monitor thread, which costs more than a small packet does.
// It is for one reader and one writer at a time.
type direct struct {
	raw     syscall.RawConn
	in, out call
}

// A call is a system call's argument and results, kept so that making one allocates nothing.
type call struct {
	data  []byte
	count int
	errno syscall.Errno
	try   func(fd uintptr) (done bool)
}

func newDirect(socket net.Conn) *direct {
	if ours, ok := socket.(*counted); ok {
		socket = ours.TCPConn
	}
	tcp, ok := socket.(*net.TCPConn)
	if !ok {
		return nil
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return nil
	}
	d := &direct{raw: raw}
	d.in.try = func(fd uintptr) bool {
		d.in.make(syscall.SYS_READ, fd)
		return d.in.errno != syscall.EAGAIN
	}
	d.out.try = func(fd uintptr) bool {
		d.out.make(syscall.SYS_WRITE, fd)
		return true
	}
	return d
}

func (c *call) make(trap, fd uintptr) {
	for {
		count, _, errno := syscall.RawSyscall(trap, fd, uintptr(unsafe.Pointer(unsafe.SliceData(c.data))), uintptr(len(c.data)))
		if c.count, c.errno = int(count), errno; errno != syscall.EINTR {
			return
		}
	}
}

func (d *direct) read(data []byte) (int, error) {
	d.in.data = data
	switch err := d.raw.Read(d.in.try); {
	case err != nil:
		return 0, err
	case d.in.errno != 0:
		return 0, os.NewSyscallError("read", d.in.errno)
	case d.in.count == 0 && len(data) > 0:
		return 0, io.EOF
	}
	return d.in.count, nil
}

// offer returns how much of data the socket took at once. It leaves errors for an ordinary write to find.
func (d *direct) offer(data []byte) int {
	d.out.data = data
	if d.raw.Write(d.out.try) != nil || d.out.errno != 0 {
		return 0
	}
	return d.out.count
}
