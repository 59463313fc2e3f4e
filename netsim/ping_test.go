package netsim

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"time"
	"unicode/utf16"
)

const (
	linuxHeader   = "PING example.net (192.0.2.7) 56(84) bytes of data.\n"
	macHeader     = "PING example.net (192.0.2.7): 56 data bytes\n"
	windowsHeader = "\nPinging example.net [192.0.2.7] with 32 bytes of data:\n"
	windowsLoss   = "Request timed out.\n"
)

func unixReply(seq int, rtt any) string {
	return fmt.Sprintf("64 bytes from 192.0.2.7: icmp_seq=%d ttl=57 time=%v ms\n", seq, rtt)
}

func windowsReply(rtt int) string {
	return fmt.Sprintf("Reply from 192.0.2.7: bytes=32 time=%dms TTL=57\n", rtt)
}

func linuxSummary(sent, received, took int) string {
	return fmt.Sprintf("\n--- example.net ping statistics ---\n%d packets transmitted, %d received, 25%% packet loss, time %dms\n"+
		"rtt min/avg/max/mdev = 20.0/40.0/60.0/16.3 ms\n", sent, received, took)
}

func windowsSummaryOf(sent int) string {
	return fmt.Sprintf("\nPing statistics for 192.0.2.7:\n    Packets: Sent = %d, Received = 3, Lost = 1 (25%% loss),\n"+
		"Approximate round trip times in milli-seconds:\n    Minimum = 20ms, Maximum = 60ms, Average = 40ms\n", sent)
}

func asPowerShellSaves(text string) string {
	var file []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))) {
		file = binary.LittleEndian.AppendUint16(file, unit)
	}
	return string(file)
}

// story tells a trace as round trips in milliseconds and losses, each with how long it lasts unless that is a second.
func story(t *Trace) string {
	var parts []string
	for i, row := range t.rows {
		part, end := fmt.Sprint(2*row.delay.Seconds()*1000), t.length
		if row.loss == 1 {
			part = "lost"
		}
		if i+1 < len(t.rows) {
			end = t.rows[i+1].from
		}
		if end-row.from != time.Second {
			part += fmt.Sprint("/", end-row.from)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func assertStories(t *testing.T, want string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if trace, err := ReadTrace(strings.NewReader(text)); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := story(trace); got != want {
			t.Errorf("%s reads as %q, not %q", name, got, want)
		}
	}
}

// pingFiles all tell of round trips of 20 and 60 ms, a loss, and one of 40 ms.
func pingFiles() map[string]string {
	linux := unixReply(1, "20.0") + unixReply(2, 60) + unixReply(4, 40)
	windows := windowsReply(20) + windowsReply(60) + windowsLoss + windowsReply(40)
	translated := func(header, reply, loss, summary string) string {
		return header + fmt.Sprintf(reply+reply+"%s"+reply, 20, 60, loss, 40) + summary
	}
	return map[string]string{
		"iputils":        linuxHeader + linux + linuxSummary(4, 3, 3000),
		"pasted":         "It lagged at about 9.\nada@home:~$ ping example.net\n" + linuxHeader + linux + "^C" + linuxSummary(4, 3, 3000) + "ada@home:~$ ",
		"coloured":       linuxHeader + strings.ReplaceAll(linux+linuxSummary(4, 3, 3000), "\n", "\x1b[0m\n\x1b[1;32m"),
		"only replies":   linux,
		"cut in a time":  linuxHeader + linux + "64 bytes from 192.0.2.7: icmp_seq=5 ttl=57 time=3",
		"cut in a count": linuxHeader + linux + "64 bytes from 192.0.2.7: icmp_seq=5",
		"-O":             linuxHeader + unixReply(1, 20) + unixReply(2, 60) + "no answer yet for icmp_seq=3\n" + unixReply(4, 40),
		"unreachable": linuxHeader + unixReply(1, 20) + unixReply(2, 60) + "From 192.0.2.1 icmp_seq=3 Time to live exceeded\n" +
			"ping: sendmsg: Network is unreachable\n2/3 packets, 33% loss, min/avg/ewma/max = 20/40/25/60 ms\n" + unixReply(4, 40),
		"wrapping":   unixReply(65534, 20) + unixReply(65535, 60) + unixReply(1, 40),
		"duplicated": linuxHeader + unixReply(1, 20) + unixReply(2, 60) + strings.Replace(unixReply(1, 1900), "\n", " (DUP!)\n", 1) + unixReply(4, 40),
		"overtaken":  linuxHeader + "no answer yet for icmp_seq=1\n" + unixReply(2, 60) + unixReply(1, 20) + unixReply(4, 40),
		"too late":   linuxHeader + linux + unixReply(3, 20001),
		"German Linux": "PING example.net (192.0.2.7) 56(84) Bytes an Daten.\n" +
			strings.NewReplacer("bytes from", "Bytes von", "time", "Zeit", "20.0", "20,0").Replace(linux) +
			"\n--- example.net Ping-Statistiken ---\n4 Pakete übertragen, 3 empfangen, 25% Paketverlust, Zeit 3000ms\n",
		"busybox": macHeader + strings.ReplaceAll(unixReply(0, "20.000")+unixReply(1, 60)+unixReply(3, 40), "icmp_seq", "seq") +
			"\n--- example.net ping statistics ---\n4 packets transmitted, 3 packets received, 25% packet loss\nround-trip min/avg/max = 20/40/60 ms\n",
		"macOS": macHeader + unixReply(0, 20) + unixReply(1, 60) + "92 bytes from 192.0.2.1: Destination Host Unreachable\n" +
			"Vr HL TOS  Len   ID Flg  off TTL Pro  cks      Src      Dst\nRequest timeout for icmp_seq 2\n" + unixReply(3, 40) +
			"^C\n--- example.net ping statistics ---\n4 packets transmitted, 3 packets received, 25.0% packet loss\n",
		"macOS ping6": "PING6(56=40+8+8 bytes) 2001:db8::1 --> 2001:db8::7\n" + strings.NewReplacer("192.0.2.7:", "2001:db8::7,", "ttl", "hlim").
			Replace(unixReply(0, 20)+unixReply(1, 60)+unixReply(3, 40)),
		"Windows":             windowsHeader + windows + windowsSummaryOf(4),
		"PowerShell":          asPowerShellSaves(windowsHeader + windows + windowsSummaryOf(4)),
		"Windows, pasted":     "C:\\Users\\Ada>ping -i 64 -t example.net\n" + windowsHeader + windows + windowsSummaryOf(5) + "Control-C\n^C\nThat was all.\n",
		"Windows, with notes": windowsHeader + windowsReply(20) + "Here it lagged.\n" + windowsReply(60) + windowsLoss + windowsReply(40),
		"Windows, cut":        windowsHeader + windows + "Reply from 192.0.2.7: bytes=32 time=3",
		"Windows, stamped":    "21:04:09 " + strings.ReplaceAll(windowsHeader+windows+windowsSummaryOf(4), "\n", "\n21:04:09 "),
		"Windows, unreachable": windowsHeader + strings.Replace(windows, windowsLoss, "Reply from 192.0.2.1: Destination host unreachable.\n", 1) +
			windowsSummaryOf(4),
		"Windows, no network": strings.Replace(windows, windowsLoss, "PING: transmit failed. General failure. \n", 1),
		"Windows, IPv6":       translated("Pinging 2001:db8::7 with 32 bytes of data:\n", "Reply from 2001:db8::7: time=%dms \n", windowsLoss, ""),
		"French, in code page 850": translated("Envoi d'une requ\x88te 'Ping'  192.0.2.7 avec 32 octets de donn\x82es\xff:\n",
			"R\x82ponse de 192.0.2.7\xff: octets=32 temps=%d ms TTL=57\n", "D\x82faillance g\x82n\x82rale.\n",
			"\nStatistiques Ping pour 192.0.2.7:\n    Paquets\xff: envoy\x82s = 4, re\x87us = 3, perdus = 1 (perte 25%),\n"),
		"Russian": translated("Обмен пакетами с 192.0.2.7 по с 32 байтами данных:\n", "Ответ от 192.0.2.7: число байт=32 время=%dмс TTL=57\n",
			"Превышен интервал ожидания для запроса.\n",
			"\nСтатистика Ping для 192.0.2.7:\n    Пакетов: отправлено = 4, получено = 3, потеряно = 1\n    (25% потерь)\n"+
				"    Минимальное = 20мсек, Максимальное = 60 мсек, Среднее = 40 мсек\n"),
		"Japanese": translated("192.0.2.7 に ping を送信しています 32 バイトのデータ:\n", "192.0.2.7 からの応答: バイト数 =32 時間 =%dms TTL=57\n",
			"要求がタイムアウトしました。\n", "\n192.0.2.7 の ping 統計:\n    パケット数: 送信 = 4、受信 = 3、損失 = 1 (25% の損失)、\n"),
	}
}

func TestPingIsReadFromEverySystemAndInAnyLanguage(t *testing.T) {
	assertStories(t, "20 60 lost 40", pingFiles())
}

func TestPingsLostAtEitherEndCount(t *testing.T) {
	assertStories(t, "lost/2s 20 lost/2s", map[string]string{
		"iputils": linuxHeader + unixReply(3, 20) + linuxSummary(5, 1, 4000),
		"busybox": macHeader + unixReply(2, 20) + "--- example.net ping statistics ---\n5 packets transmitted, 1 packets received, 80% packet loss\n",
		"a tail":  "no answer yet for icmp_seq=98\n" + unixReply(100, 20) + linuxSummary(102, 70, 101_000),
		"Windows": windowsLoss + windowsLoss + windowsReply(20) + windowsLoss + strings.TrimSpace(windowsLoss),
	})
}

func TestThePingIntervalComesFromStampsTheCommandOrTheSummary(t *testing.T) {
	replies := unixReply(1, 20) + unixReply(2, 60) + unixReply(4, 40)
	assertStories(t, "20/200ms 60/200ms lost/200ms 40/200ms", map[string]string{
		"-D": linuxHeader + "[1700000000.020000] " + unixReply(1, 20) + "[1700000000.260100] " + unixReply(2, 60) +
			"[1700000000.600000] no answer yet for icmp_seq=3\n[1700000000.640000] " + unixReply(4, 40),
		"--apple-time": "23:59:59.820000 " + unixReply(0, 20) + "00:00:00.060000 " + unixReply(1, 60) + "00:00:00.440000 " + unixReply(3, 40),
		"summary":      linuxHeader + replies + linuxSummary(4, 3, 600),
		"command":      "# ping -c 4 -i 0.2 example.net\n" + linuxHeader + replies,
	})
}

func TestRunsOfPingFollowOneAnother(t *testing.T) {
	linux, windows := unixReply(1, 20)+unixReply(2, 60), windowsReply(20)+windowsReply(60)
	assertStories(t, "20 60 20 60", map[string]string{
		"whole":      strings.Repeat(linuxHeader+linux+linuxSummary(2, 2, 1000), 2),
		"cut short":  strings.Repeat(linuxHeader+linux, 2),
		"no headers": linux + linux,
		"far apart":  unixReply(500, 20) + unixReply(501, 60) + linux,
		"Windows":    strings.Repeat(windowsHeader+windows+windowsSummaryOf(2), 2),
		"Ctrl+Break": windowsHeader + windows + windowsSummaryOf(2) + "Control-Break\n" + windows + windowsSummaryOf(4),
		"mixed":      linuxHeader + linux + linuxSummary(2, 2, 1000) + windowsHeader + windows,
	})
}

func TestAPingOfUnderAMillisecondIsHalfOfOne(t *testing.T) {
	assertStories(t, "0.5", map[string]string{"Windows": "Reply from 192.0.2.7: bytes=32 time<1ms TTL=128"})
}

func TestPingThatCannotBeTrustedIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		linuxHeader + linuxSummary(4, 3, 3000):                                 "line 4: the summary counts 3 replies, but 0",
		linuxHeader + unixReply(1, 20) + "[...]\n" + unixReply(90, 20):         "line 3: lines were cut out",
		linuxHeader + "16 bytes from 192.0.2.7: icmp_seq=1 ttl=57\n":           "line 2: this reply has no time",
		windowsHeader + windowsReply(20) + windowsSummaryOf(9):                 "line 6: the summary counts 9 pings, but 1",
		windowsHeader + windowsLoss + windowsLoss:                              "no ping in the file got a reply",
		linuxHeader + unixReply(1, 20) + linuxSummary(40_000_000, 1, 4e10):     "over a year",
		"ping: example.invalid: Name or service not known\n":                   "line 1: the file ends with no row of numbers, and no reply",
		"PK\x03\x04\x14\x00 is how a workbook starts, with icmp_seq=1 in it\n": "not plain text",
	} {
		if _, err := ReadTrace(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
