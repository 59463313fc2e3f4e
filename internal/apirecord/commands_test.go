package apirecord_test

import (
	"testing"

	"github.com/alecthomas/kong"

	"github.com/sametick/sametick/internal/apirecord"
)

func linesOf[T any]() []string {
	var program struct {
		Run T `cmd:""`
	}
	return apirecord.Commands(kong.Must(&program).Model.Node, func(flag *kong.Flag) string { return flag.Tag.Get("variable") })
}

func TestChangesToCommandsAreJudged(t *testing.T) {
	before := linesOf[struct {
		Seed int    `variable:"SEED"`
		File string `arg:"" optional:""`
	}]()
	change{name: "a flag is added, an argument renamed and a type widened"}.judge(t, before, linesOf[struct {
		Seed int64 `variable:"SEED"`
		Fast bool
		Path string `arg:"" optional:""`
	}]())
	for name, after := range map[string][]string{
		"a variable is renamed": linesOf[struct {
			Seed int    `variable:"RUN_SEED"`
			File string `arg:"" optional:""`
		}](),
		"a flag takes no value": linesOf[struct {
			Seed bool   `variable:"SEED"`
			File string `arg:"" optional:""`
		}](),
		"an argument is needed": linesOf[struct {
			Seed int    `variable:"SEED"`
			File string `arg:""`
		}](),
		"a new flag is needed": linesOf[struct {
			Seed int    `variable:"SEED"`
			Game string `required:""`
			File string `arg:"" optional:""`
		}](),
	} {
		change{name: name, breaks: true}.judge(t, before, after)
	}
}
