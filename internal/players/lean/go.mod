// This stands in for golang.org/x/net in the web player alone: see html/charset.
module golang.org/x/net

go 1.26.0
