apiVersion: v2
name: kube-whatif
description: Replays a cluster's requests through proposed admission changes, and keeps watching
version: 0.1.0
appVersion: 0.1.0
