package server

// A pipe holds copies of packets or messages, in order. As a [Conn], it holds them until the other end is next run.
type pipe struct {
	data []byte
	ends []int
}

func (p *pipe) add(item []byte) {
	p.data = append(p.data, item...)
	p.ends = append(p.ends, len(p.data))
}

func (p *pipe) each(take func(item []byte)) {
	start := 0
	for _, end := range p.ends {
		take(p.data[start:end])
		start = end
	}
}

func (p *pipe) clear() { p.data, p.ends = p.data[:0], p.ends[:0] }

func (p *pipe) drain(take func(item []byte)) {
	p.each(take)
	p.clear()
}

func (p *pipe) Send(packet []byte) bool {
	p.add(packet)
	return true
}

func (*pipe) Ordered() bool { return true }

func (*pipe) Close() {}
