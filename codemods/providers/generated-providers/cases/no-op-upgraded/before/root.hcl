generate "providers" {
  path     = "providers.tf"
  contents = <<-TF
    terraform {
      required_providers {
        helm = { source = "hashicorp/helm", version = "~> 3.0" }
        aws  = { source = "hashicorp/aws", version = "~> 4.0" }
      }
    }

    provider "helm" {
      kubernetes = {
        config_path = "${get_env("KUBECONFIG")}"
      }
    }
  TF
}
