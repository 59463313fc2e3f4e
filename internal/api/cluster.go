package api

import "context"

type clusterKey struct{}

// InCluster marks a request for the page as made of a server of a cluster, whose page must reach the others.
func InCluster(ctx context.Context) context.Context {
	return context.WithValue(ctx, clusterKey{}, true)
}

// IsInCluster reports whether InCluster marked a request.
func IsInCluster(ctx context.Context) bool { return ctx.Value(clusterKey{}) != nil }
