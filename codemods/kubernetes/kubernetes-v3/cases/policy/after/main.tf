terraform {
  required_providers {
    kubernetes = {
      source  = "hashicorp/kubernetes"
      version = "~> 3.0"
    }
  }
}

# tfmod-todo(kubernetes-v3-changes, may replace): Kubernetes 1.25 dropped pod security policies, and provider 3 has no such type
#   Use Pod Security Admission labels on the namespace. Run `terraform state rm` on this resource, and delete its
#   block. Then delete this comment.
resource "kubernetes_pod_security_policy" "strict" {
  metadata {
    name = "strict"
  }
}
