format = 1

provider_upgrade "kubernetes" {
  at_least = "3.0"
}

resource "kubernetes_pod_security_policy|kubernetes_pod_security_policy_v1beta1" {
  report {
    may_replace = true
    message     = "Kubernetes 1.25 dropped pod security policies, and provider 3 has no such type"
    help        = "Use Pod Security Admission labels on the namespace. Run `terraform state rm` on this resource, and delete its block."
  }
}

resource "kubernetes_daemonset|kubernetes_daemon_set_v1" {
  provider_below = "3.0"
  lacks          = ["wait_for_rollout"]
  warn {
    message = "an apply now waits for the rollout, which `wait_for_rollout` did not do before"
    help    = "To go on without waiting, set `wait_for_rollout = false`."
  }
}

provider "kubernetes" {
  provider_below = "3.0"
  warn "config_path" {
    message = "for `kubernetes_manifest` too, this now outranks `KUBE_CONFIG_PATH`"
    help    = "Where both are set, check that they name the same cluster."
  }
  warn "host" {
    message = "for `kubernetes_manifest` too, this now outranks `KUBE_HOST`"
    help    = "Where both are set, check that they name the same cluster."
  }
}
