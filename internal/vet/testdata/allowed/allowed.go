package allowed

import (
	"time"

	"github.com/sametick/sametick"
)

func step(*sametick.World) {
	_ = time.Now() //sametick:allow only the log has it
	_ = time.Now() // want "time.Now"
	//sametick:allow only the log has it
	_ = time.Now()
	_ = time.Now() // want "time.Now"

	_ = time.Now() /* want "time.Now" "//sametick:allow gives no reason" */ //sametick:allow
	_ = time.Now() /* want "time.Now" */                                    //sametick:allowance of another kind
}
